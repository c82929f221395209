/** A map that keeps only the entries that were set last. */
export class Recent<Value> extends Map<string, Value> {
  constructor(private readonly limit: number) {
    super();
  }

  override set(key: string, value: Value): this {
    this.delete(key);
    super.set(key, value);
    const [oldest] = this.keys();
    if (oldest !== undefined && this.size > this.limit) this.delete(oldest);
    return this;
  }
}
