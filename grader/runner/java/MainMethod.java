package grader;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;

/** A whole program's entry, in a class of any name. */
final class MainMethod implements Entry {
    private final String ownerName;

    private MainMethod(String ownerName) {
        this.ownerName = ownerName;
    }

    /** Returns null if there is none. Of several, the file's namesake wins, then Main, then a public class. */
    static MainMethod find(ClassLoader loader, Collection<String> classes, String fileName)
            throws ClassNotFoundException {
        MainMethod best = null;
        int bestRank = -1;
        for (String className : classes) {
            Class<?> owner = loader.loadClass(className);
            String name = owner.getSimpleName();
            int rank = (fileName.equals(name + ".java") ? 8 : 0) + (name.equals("Main") ? 4 : 0)
                    + (owner.getEnclosingClass() == null ? 2 : 0) + (Modifier.isPublic(owner.getModifiers()) ? 1 : 0);
            if (rank > bestRank && mainOf(owner) != null) {
                best = new MainMethod(className);
                bestRank = rank;
            }
        }
        return best;
    }

    private static Method mainOf(Class<?> owner) {
        try {
            Method method = owner.getMethod("main", String[].class);
            return Modifier.isStatic(method.getModifiers()) ? method : null;
        } catch (NoSuchMethodException absent) {
            return null;
        }
    }

    @Override
    public Object[] readArguments(byte[] request) {
        return new Object[] {new Decoder(request).read(String[].class)};
    }

    @Override
    public Method methodIn(ClassLoader loader) throws ReflectiveOperationException {
        Method method = mainOf(Class.forName(ownerName, true, loader));
        method.setAccessible(true);
        return method;
    }

    @Override
    public Object receiverIn(ClassLoader loader) {
        return null;
    }
}
