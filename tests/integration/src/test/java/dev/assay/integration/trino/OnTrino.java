package dev.assay.integration.trino;

import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIf;

/** Tests that need a Trino cluster. Without one they are skipped, and the output says so. */
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@Tag("trino")
@EnabledIf("dev.assay.integration.trino.TrinoCluster#isAvailable")
public @interface OnTrino {}
