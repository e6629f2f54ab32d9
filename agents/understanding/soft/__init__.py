"""Zero-shot soft labels, from "LLM-Based Zero-Shot Soft Labeling for Anticipating Disagreement
in Negotiation Dialogues" (ZeSTEM), and the rule labels that the paper compares them with."""
