package strandprof;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Answers questions about one part of the run, as often as it is asked. Each method prints on
 * standard error, and says whether that worked.
 */
public final class Reporter {
    /** For a part that was never recorded. */
    static final Reporter NONE = new Reporter(-1);

    private final int part;

    Reporter(int part) {
        this.part = part;
    }

    /**
     * Prints {@code strandprof by} for the dimensions. With none, it opens the shell if standard
     * input is a terminal, and else reports by name.
     */
    public boolean report(String... dimensions) {
        return isReady() && Native.report(part, list(dimensions));
    }

    /** Takes questions from standard input until {@code :q}. */
    public boolean shell() {
        return ask("shell");
    }

    /** Lists the events of the regions that meet every condition, such as {@code "rule=env"}. */
    public boolean trace(String... conditions) {
        List<String> options = new ArrayList<>();
        for (String condition : conditions) {
            options.add("--where=" + condition);
        }
        return ask("events", options.toArray(new String[0]));
    }

    /** Runs {@code by}, {@code events}, {@code flame} or {@code shell} with any arguments. */
    public boolean ask(String verb, String... arguments) {
        ByteArrayOutputStream words = new ByteArrayOutputStream();
        append(words, verb);
        for (String argument : arguments) {
            append(words, argument);
        }
        return isReady() && Native.ask(part, words.toByteArray());
    }

    static byte[] list(String[] dimensions) {
        return Message.utf8(String.join(",", dimensions));
    }

    /** The command writes past Java's buffers. */
    static void flushOutput() {
        System.out.flush();
        System.err.flush();
    }

    private static void append(ByteArrayOutputStream words, String word) {
        byte[] bytes = Message.utf8(word);
        words.write(bytes, 0, bytes.length);
    }

    private boolean isReady() {
        flushOutput();
        return this != NONE && Library.isLoaded();
    }
}
