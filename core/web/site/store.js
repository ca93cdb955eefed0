// Values that are kept in the browser. What it will not take is kept until the page closes.

const TABLE = "values";
/** A page cannot open what one with a higher version has kept. */
const VERSION = 1;
const FAULTS = new Map([["QuotaExceededError", "is full"], ["VersionError", "needs a later Zedex"]]);

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {string} prefix */
const keysFrom = (prefix) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

export class Store {
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {Map<string, any>} */
  #unwritten = new Map();
  #complain;
  #hasComplained = false;

  /** @param {(text: string) => void} complain */
  constructor(complain) {
    this.#complain = complain;
  }

  async open() {
    try {
      const request = indexedDB.open("zedex", VERSION);
      request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
      this.#database = await resultOf(request);
    } catch (cause) {
      this.#fail(cause);
    }
  }

  /** @param {string} key */
  async get(key) {
    return this.#unwritten.get(key) ?? (await this.#read((table) => table.get(key)));
  }

  /** @param {string} prefix Gives the value of each key that begins so. */
  async list(prefix) {
    const unwritten = [...this.#unwritten].filter(([key]) => key.startsWith(prefix));
    const [keys, values] = await Promise.all([
      this.#read((table) => table.getAllKeys(keysFrom(prefix))),
      this.#read((table) => table.getAll(keysFrom(prefix))),
    ]);
    const all = new Map(values?.map((value, index) => [keys?.[index], value]));
    for (const [key, value] of unwritten) all.set(key, value);
    return [...all.values()];
  }

  /** @param {Record<string, unknown>} values All or none are written. It begins at once, as a closing page needs. */
  async put(values) {
    const entries = Object.entries(values);
    for (const [key, value] of entries) this.#unwritten.set(key, value);
    if (!(await this.#write((table) => entries.forEach(([key, value]) => table.put(value, key))))) return;
    for (const [key, value] of entries) if (this.#unwritten.get(key) === value) this.#unwritten.delete(key);
  }

  /** @param {string} prefix Removes each key that begins so. */
  remove(prefix) {
    for (const key of this.#unwritten.keys()) if (key.startsWith(prefix)) this.#unwritten.delete(key);
    this.#write((table) => table.delete(keysFrom(prefix)));
  }

  /**
   * @template T
   * @param {(table: IDBObjectStore) => IDBRequest<T>} ask
   */
  async #read(ask) {
    try {
      return this.#database && (await resultOf(ask(this.#database.transaction(TABLE).objectStore(TABLE))));
    } catch (cause) {
      this.#fail(cause);
    }
  }

  /** @param {(table: IDBObjectStore) => void} change */
  async #write(change) {
    if (!this.#database) return false;
    try {
      const transaction = this.#database.transaction(TABLE, "readwrite");
      change(transaction.objectStore(TABLE));
      transaction.commit();
      return await new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve(true);
        transaction.onabort = () => reject(transaction.error);
      });
    } catch (cause) {
      this.#fail(cause);
    }
  }

  /** @param {any} cause */
  #fail(cause) {
    if (this.#hasComplained) return;
    this.#hasComplained = true;
    const fault = FAULTS.get(cause?.name) ?? "cannot be used";
    this.#complain(`The browser's storage ${fault}, so progress ends with this page. The menu can download a state.`);
  }
}
