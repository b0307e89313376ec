package grader;

/** Prints the version of the Kotlin library on the class path. Asking kotlinc takes seconds. */
public final class KotlinVersion {
    private KotlinVersion() {
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        System.out.println(Class.forName("kotlin.KotlinVersion").getField("CURRENT").get(null));
    }
}
