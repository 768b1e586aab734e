package strandprof;

/** Computes a dimension from a region's live objects, as the region ends. */
@FunctionalInterface
public interface Deriver {
    /** Returns null if this region is to have no such dimension. */
    Object derive(Values values);
}
