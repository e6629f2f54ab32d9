"""A policy that learns, across a study's workers, which move brings which intent."""
