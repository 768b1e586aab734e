package strandprof;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;

/** Finds and loads the C library, though only once something asks for a recording or a log. */
final class Library {
    /** Volatile, so that a loop reads the switch behind it afresh. */
    private static volatile ByteBuffer regionsSwitch;

    private static boolean hasFailed;

    static {
        if (System.getenv("STRANDPROF") != null || System.getenv("STRANDPROF_LOG") != null) {
            load();
        }
    }

    private Library() {}

    static boolean regionsAreOn() {
        ByteBuffer bytes = regionsSwitch;
        return bytes != null && bytes.getInt(0) != 0;
    }

    static boolean isLoaded() {
        return regionsSwitch != null;
    }

    /** Returns false, having said why once, if the program has to run without it. */
    static synchronized boolean load() {
        if (isLoaded() || hasFailed) {
            return !hasFailed;
        }
        try {
            regionsSwitch = bind();
        } catch (IOException | URISyntaxException | LinkageError | RuntimeException cause) {
            hasFailed = true;
            System.err.println("strandprof: regions stay off: " + cause.getMessage());
        }
        return !hasFailed;
    }

    private static ByteBuffer bind() throws IOException, URISyntaxException {
        try {
            return Native.regionsSwitch();
        } catch (UnsatisfiedLinkError withoutAgent) {
            System.load(find().getCanonicalPath());
            return Native.regionsSwitch();
        }
    }

    private static File find() throws IOException, URISyntaxException {
        String given = System.getProperty("strandprof.library");
        if (given != null) {
            return new File(given);
        }
        for (File folder : folders()) {
            File library = new File(folder, Layout.LIBRARY);
            if (library.isFile()) {
                return library;
            }
        }
        throw new IOException(
            "cannot find " + Layout.LIBRARY + "; put the strandprof command on the PATH");
    }

    /** A build tool copies the jar out of the installed tree, and only the command then tells. */
    private static List<File> folders() throws IOException, URISyntaxException {
        List<File> folders = new ArrayList<>();
        CodeSource source = Library.class.getProtectionDomain().getCodeSource();
        if (source != null && source.getLocation() != null
            && source.getLocation().getProtocol().equals("file")) {
            File jar = new File(source.getLocation().toURI()).getCanonicalFile();
            folders.add(new File(jar.getParentFile(), Layout.FROM_JAR));
        }
        for (String entry : String.valueOf(System.getenv("PATH")).split(File.pathSeparator)) {
            File command = new File(entry, "strandprof");
            if (new File(entry).isAbsolute() && command.canExecute()) {
                folders.add(new File(command.getCanonicalFile().getParent(), Layout.FROM_COMMAND));
            }
        }
        return folders;
    }
}
