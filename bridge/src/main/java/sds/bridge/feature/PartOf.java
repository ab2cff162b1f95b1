package sds.bridge.feature;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says which feature an entry point serves: code that Python or MegaMek calls, so that the build
 * cannot see its callers. On a class or a package it covers every public or overriding method, and
 * the nearest mark wins. An entry point with no mark is part of the core.
 *
 * <p>An overriding method that bears the mark itself is left out if it does not compile, so that
 * MegaMek's own method runs.
 */
@Retention(RetentionPolicy.SOURCE)
@Target({ElementType.PACKAGE, ElementType.TYPE, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface PartOf {
  /** The feature. */
  Feature value();
}
