"""The commands behind project.yml. They are not part of the package."""
