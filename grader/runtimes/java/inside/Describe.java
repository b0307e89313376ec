package grader;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;

/** An agent that says which tool a launcher has started, and ends it. See toolchain/tools/installed_tools.hpp. */
public final class Describe {
    private Describe() {
    }

    /** The option is a property that names a path, a colon, and the way from there to the tool. */
    public static void premain(String option) throws IOException {
        String[] place = option.split(":");
        StringBuilder answer = new StringBuilder();
        answer.append(Paths.get(System.getProperty(place[0]), place[1]).normalize().toRealPath());
        answer.append("\njava ").append(System.getProperty("java.version")).append('\n');
        String[] arguments = read("/proc/self/cmdline");
        for (int index = 1; index < arguments.length; index++) {
            answer.append("argument=").append(arguments[index]).append('\0');
        }
        for (String variable : read("/proc/self/environ")) {
            answer.append("variable=").append(variable).append('\0');
        }
        System.out.write(answer.toString().getBytes(StandardCharsets.UTF_8));
        System.out.flush();
        Runtime.getRuntime().halt(0);
    }

    private static String[] read(String path) throws IOException {
        return new String(Files.readAllBytes(Paths.get(path)), StandardCharsets.UTF_8).split("\0");
    }
}
