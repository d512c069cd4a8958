"""Letters between the kingdoms and the referee."""
