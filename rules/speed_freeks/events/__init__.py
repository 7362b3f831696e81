"""What is told of a battle. Events hold seats and ids, never players' names."""
