# Copies the folder FROM into TO, passing over files that have not changed.
file(COPY "${FROM}" DESTINATION "${TO}")
