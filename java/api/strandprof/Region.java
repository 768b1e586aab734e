package strandprof;

/** A region that has begun. It belongs to the task that began it. */
public final class Region implements AutoCloseable {
    static final Region NONE = new Region(0, null);

    private long id;
    private final Values values;

    private Region(long id, Values values) {
        this.id = id;
        this.values = values;
    }

    static Region begin(String name, Object[] dimensions) {
        Values values = Packer.valuesFor(name);
        Message message = Packer.pack(name, dimensions, values, false);
        return message == null ? NONE
                               : new Region(Native.begin(message.bytes, message.length), values);
    }

    /**
     * Ends it, and any region left open inside it. These dimensions override those of its start. A
     * second call does nothing.
     */
    public void finish(Object... dimensions) {
        Message message = id == 0 ? null : Packer.pack("", dimensions, values, true);
        if (message != null) {
            Native.end(id, message.bytes, message.length);
            id = 0;
        }
    }

    /** Ends it, unless {@link #finish} has. */
    @Override
    public void close() {
        finish((Object[]) null);
    }
}
