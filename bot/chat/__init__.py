"""Discord messages, components and delivery."""
