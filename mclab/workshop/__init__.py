"""The ground floor: arguments, samples, files and progress. It imports nothing else of mclab."""
