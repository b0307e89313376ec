package grader;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The first request, which gives a JVM its one solution; launch/inside/protocol.hpp has the protocol. */
final class Assignment {
    private static final Map<String, String> VARIABLES = new HashMap<>();

    /** The function's name and types. Empty for a whole program. */
    final List<String> signature;
    final Map<String, byte[]> classes = new LinkedHashMap<>();

    Assignment(byte[] bytes) throws ClassNotFoundException {
        Decoder request = new Decoder(bytes);
        signature = List.of((String[]) request.read(String[].class));
        for (String variable : (String[]) request.read(String[].class)) {
            int equals = variable.indexOf('=');
            VARIABLES.put(variable.substring(0, equals), variable.substring(equals + 1));
        }
        for (int left = request.readLength(); left > 0; left -= 2) {
            classes.put(request.readText(), request.readBytes());
        }
    }

    /** Null if it is not set. */
    static String variable(String name) {
        return VARIABLES.get(name);
    }

    static String variable(String name, String otherwise) {
        return VARIABLES.getOrDefault(name, otherwise);
    }
}
