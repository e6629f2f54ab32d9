"""Fine-tuning a Hugging Face encoder as a classifier."""
