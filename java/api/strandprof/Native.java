package strandprof;

import java.nio.ByteBuffer;

/** The C library's calls. A message is as {@link Message} packs it; other texts are UTF-8. */
final class Native {
    private Native() {}

    /** The C library's own switch, an int that is 0 while regions are off. */
    static native ByteBuffer regionsSwitch();

    static native long begin(byte[] message, int length);

    static native void end(long region, byte[] message, int length);

    static native void mark(boolean isFrame, byte[] message, int length);

    static native void counter(byte[] name, double value);

    static native int start();

    static native int stop();

    static native void profile(Action<?> action, byte[] dimensions);

    static native boolean report(int part, byte[] dimensions);

    /** Each of the words ends with a zero byte. */
    static native boolean ask(int part, byte[] words);

    /** A null filter ends the log. */
    static native void log(byte[] filter);
}
