# Copies every table, and proves the copy.
source: ${SOURCE_URL}
target: ${TARGET_URL}
