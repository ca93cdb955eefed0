struct point {
    int x;
    signed char y;
};

struct shape {
    struct shape *next;
    struct point corners[2];
    unsigned char colour : 3;
    unsigned char is_bright : 1;
    const char *name;
};

extern struct shape shapes[2];

void make_shapes(void);
int factorial(int n);
int in_bank_1(int number) __banked;
int in_bank_3(int number) __banked;
