/* The addresses are those of QEMU's mps2-an386. The lengths are a small part's: more fails to link. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM   : ORIGIN = 0x20000000, LENGTH = 192K
}
