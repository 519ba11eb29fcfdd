add_subdirectory(math)
