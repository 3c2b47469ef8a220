package dev.waybill.connectors.csv;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Some files in one state. Its id is all that another process needs to tell whether they still are.
 *
 * @param stamps by the hash of each file's name
 */
record FileSet(Map<String, String> stamps) {
  static FileSet of(Folder folder, Collection<CsvFile> files) {
    Map<String, String> stamps = new TreeMap<>();
    files.forEach(file -> stamps.put(Stamp.hash(folder.relation(file.path)), file.stamp));
    return new FileSet(stamps);
  }

  static FileSet parse(String id) {
    return new FileSet(
        Arrays.stream(id.split(" ", -1))
            .skip(1)
            .map(token -> token.split(":", 2))
            .collect(toMap(pair -> pair[0], pair -> pair[1])));
  }

  String id() {
    return stamps.entrySet().stream()
        .map(stamp -> " " + stamp.getKey() + ":" + stamp.getValue())
        .collect(joining("", "files", ""));
  }

  CsvFile file(Folder folder, String relation) {
    CsvFile file = folder.file(relation);
    if (!file.stamp.equals(stamps.get(Stamp.hash(relation)))) {
      throw CsvFile.changed(file.path.toString());
    }
    return file;
  }

  void confirm(Folder folder) {
    List<String> present =
        folder.paths().values().stream()
            .flatMap(List::stream)
            .map(folder::relation)
            .filter(relation -> stamps.containsKey(Stamp.hash(relation)))
            .toList();
    present.forEach(relation -> file(folder, relation));
    if (present.size() < stamps.size()) {
      throw CsvFile.changed("A file in " + folder.root);
    }
  }
}
