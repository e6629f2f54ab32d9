"""Learning curves as a job: its order, its data, its charts and its pages."""
