"""One module for each revision, named vNNNN_subject."""
