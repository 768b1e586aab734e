package strandprof;

import java.lang.reflect.Method;
import java.util.Map;

/** Reads dimensions from arguments: a name and then its value, or one object with both. */
final class Pairs {
    interface Visitor {
        void visit(String name, Object value);
    }

    /** The two accessors of a Scala pair, or none. The jar links with no version of Scala. */
    private static final ClassValue<Method[]> SCALA_ACCESSORS = new ClassValue<Method[]>() {
        @Override
        protected Method[] computeValue(Class<?> type) {
            try {
                return type.getName().startsWith("scala.Tuple2")
                    ? new Method[] {type.getMethod("_1"), type.getMethod("_2")}
                    : new Method[0];
            } catch (NoSuchMethodException other) {
                return new Method[0];
            }
        }
    };

    private Pairs() {}

    /** A name at the very end has the value null. */
    static void each(Object[] arguments, Visitor visitor) {
        for (int i = 0; arguments != null && i < arguments.length; i++) {
            Object first = arguments[i];
            if (first instanceof String || !visitWhole(first, visitor)) {
                visitor.visit(String.valueOf(first), ++i < arguments.length ? arguments[i] : null);
            }
        }
    }

    private static boolean visitWhole(Object pair, Visitor visitor) {
        if (pair instanceof Map.Entry) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) pair;
            visitor.visit(String.valueOf(entry.getKey()), entry.getValue());
            return true;
        }
        Method[] accessors = SCALA_ACCESSORS.get(pair == null ? Void.class : pair.getClass());
        if (accessors.length == 0) {
            return false;
        }
        try {
            visitor.visit(String.valueOf(accessors[0].invoke(pair)), accessors[1].invoke(pair));
            return true;
        } catch (ReflectiveOperationException inaccessible) {
            return false;
        }
    }
}
