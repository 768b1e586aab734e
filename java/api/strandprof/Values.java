package strandprof;

import java.util.HashMap;
import java.util.Map;

/** What a {@link Deriver} sees of a region or mark: the objects themselves, from both its ends. */
public final class Values {
    private final String name;
    private final Map<String, Object> objects = new HashMap<>();

    Values(String name) {
        this.name = name;
    }

    /** The region's name. */
    public String name() {
        return name;
    }

    /** The dimension's value, or null if it has none. Those derived so far are among them. */
    public Object get(String dimension) {
        return objects.get(dimension);
    }

    void put(String dimension, Object value) {
        objects.put(dimension, value);
    }
}
