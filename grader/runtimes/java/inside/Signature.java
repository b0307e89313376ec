package grader;

import java.util.ArrayList;
import java.util.List;

/** A function, constructor or method, with the suite's names for its types. */
final class Signature {
    final String name;
    final String returns;
    final List<String> parameters;

    /** From its name, its return type and the types of its parameters. */
    Signature(List<String> words) {
        name = words.get(0);
        returns = words.get(1);
        parameters = words.subList(2, words.size());
    }

    /** From text such as "add void int;get int". */
    static List<Signature> parseAll(String text) {
        List<Signature> all = new ArrayList<>();
        for (String one : text.isEmpty() ? new String[0] : text.split(";")) {
            all.add(new Signature(List.of(one.split(" "))));
        }
        return all;
    }

    @Override
    public String toString() {
        return returns + " " + name + "(" + String.join(", ", parameters) + ")";
    }
}
