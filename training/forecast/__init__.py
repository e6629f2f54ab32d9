"""The paper's forecasting experiment as a job, with its pages."""
