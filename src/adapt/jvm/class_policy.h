/* What is done to a class, going by its name, its loader and its methods. */
#pragma once

#include "adapt/jvm/class_file.h"

/* What the Java rewriter is asked for. It adds the hooks of a library's class unasked. */
enum rewriting {
    REWRITE_TASKS = 1,
    REWRITE_CALLS = 2,
    REWRITE_TO_COUNT = 4,
};

/* Names are as in class files: java/lang/Thread. */

/* Returns bits of enum added_field. */
unsigned class_fields_to_add(const struct class_file *file, const char *name);
/* Returns bits of enum rewriting. */
unsigned class_rewriting(const struct class_file *file, const char *name, bool is_in_jdk);
/* False if the rewriter surely has no hooks for a library's class of that name. */
bool class_may_have_hooks(const char *name);
bool class_is_counted(const char *name, bool is_in_jdk);
/* Whether its lines are of no use to the program's author, though it is not the JDK's. */
bool class_is_library(const char *name);
/* Whether it is of java.util.concurrent, or of Scala's copy. */
bool class_is_concurrent(const char *name);
bool class_is_lambda(const char *name);
