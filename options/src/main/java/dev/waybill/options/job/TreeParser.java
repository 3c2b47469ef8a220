package dev.waybill.options.job;

import dev.waybill.options.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Builds a {@link Tree} from the YAML parser's events. The library's own composer recurses without
 * a limit, and does not count what aliases expand to.
 */
final class TreeParser {
  private static final int DEEPEST = 32;
  private static final int MOST_ALIASES = 10_000;
  private static final int MOST_VALUES = 500_000;
  private static final int MOST_CHARACTERS = 8_000_000;

  private final String file;
  private final boolean json;
  private final Iterator<Event> events;
  private final List<String> problems;
  private final Map<Anchor, Tree> anchors = new HashMap<>();
  private int aliases;
  private int values;
  private int characters;

  private TreeParser(String text, String file, List<String> problems) {
    this.file = file;
    this.problems = problems;
    json = file.endsWith(".json") || JsonText.isJson(text);
    String yaml = json ? JsonText.asYaml(text) : text;
    // The reader fails on a surrogate pair that straddles the end of its buffer.
    LoadSettings settings = LoadSettings.builder().setBufferSize(yaml.length() + 1).build();
    events = new Parse(settings).parseString(yaml).iterator();
  }

  /** Adds the problems that it can read past to the list, and throws the others. */
  static Tree parse(String text, String file, List<String> problems) {
    try {
      return new TreeParser(text, file, problems).document();
    } catch (YamlEngineException | NumberFormatException e) {
      throw new Refusal(SyntaxErrors.explain(e, text, file));
    }
  }

  static void checkDepth(int depth, Place place) {
    if (depth > DEEPEST) {
      throw new Refusal(
          place.says(
              "Lists and maps are nested more than "
                  + DEEPEST
                  + " deep. Check the brackets and the indentation."));
    }
  }

  private Tree document() {
    Tree root = new Tree.Empty(new Place(file, 1, Map.of()));
    while (events.hasNext()) {
      if (events.next() instanceof NodeEvent start) {
        Tree next = node(start, place(start), 0);
        if (root instanceof Tree.Empty) {
          root = next;
        } else if (!(next instanceof Tree.Empty)) {
          throw new Refusal(
              next.place()
                  .says(
                      "A second document begins here. Remove the --- above it, or make it a file of its own."));
        }
      }
    }
    if (root instanceof Tree.Empty) {
      throw new Refusal(
          root.place().says("The file holds no keys. Check that it was saved whole."));
    }
    return root;
  }

  private Tree node(NodeEvent event, Place place, int depth) {
    if (event instanceof AliasEvent alias) {
      return alias(alias, place, depth);
    }
    checkDepth(depth, place);
    Tree tree;
    Optional<String> tag;
    if (event instanceof ScalarEvent scalar) {
      tag = scalar.getTag();
      tree = scalar(scalar, place);
    } else {
      tag = ((CollectionStartEvent) event).getTag();
      tree = event instanceof MappingStartEvent ? mapping(place, depth) : sequence(place, depth);
    }
    if (tag.filter(name -> !name.matches("tag:yaml.org,2002:(str|int|float|bool|map|seq)"))
            .isPresent()
        || (event.getAnchor().isPresent() && tree instanceof Tree.Empty)) {
      problems.add(
          place.says(
              "YAML takes a leading ! or & for a tag or an anchor. Put the value in quotes."));
    }
    count(tree, place);
    event.getAnchor().ifPresent(anchor -> anchors.put(anchor, tree));
    return tree;
  }

  private Tree scalar(ScalarEvent event, Place place) {
    String text = event.getValue();
    boolean bare = event.isPlain() && event.getTag().isEmpty();
    if (bare && (text.isEmpty() || text.equals(json ? "null" : "~"))) {
      return new Tree.Empty(place);
    }
    if (bare) {
      SyntaxErrors.lookalike(text).ifPresent(cause -> problems.add(place.says(cause)));
    }
    return new Tree.Scalar(place, text, bare);
  }

  private Tree sequence(Place place, int depth) {
    List<Tree> items = new ArrayList<>();
    while (events.next() instanceof NodeEvent item) {
      items.add(node(item, place(item), depth + 1));
    }
    return new Tree.Sequence(place, List.copyOf(items));
  }

  private Tree mapping(Place place, int depth) {
    Map<String, Tree> entries = new LinkedHashMap<>();
    Map<String, Place> written = new HashMap<>();
    while (events.next() instanceof NodeEvent start) {
      Place at = place(start);
      Tree key = node(start, at, depth + 1);
      Tree value = node((NodeEvent) events.next(), at, depth + 1);
      if (!(key instanceof Tree.Scalar name)) {
        problems.add(at.says("A key must be text. Put a value that begins with { or [ in quotes."));
        continue;
      }
      Place first = written.putIfAbsent(name.text(), at);
      if (first != null) {
        problems.add(
            at.says(
                "The key"
                    + Key.shown(name.text(), value)
                    + " is given twice, first on line "
                    + first.line()
                    + ". Keep one."));
      } else if (name.bare() && name.text().equals("<<")) {
        inherit(value, entries);
      } else {
        entries.put(name.text(), value);
      }
    }
    return new Tree.Mapping(place, Collections.unmodifiableMap(entries));
  }

  private void inherit(Tree value, Map<String, Tree> entries) {
    for (Tree each : value instanceof Tree.Sequence list ? list.items() : List.of(value)) {
      if (each instanceof Tree.Mapping map) {
        map.entries().forEach(entries::putIfAbsent);
      } else {
        problems.add(each.place().says("<< takes a map, or a list of maps, as in <<: *defaults."));
      }
    }
  }

  private Tree alias(AliasEvent event, Place place, int depth) {
    Tree tree = anchors.get(event.getAlias());
    if (tree == null) {
      // Its name is not shown: it may be a password that begins with a star.
      throw new Refusal(
          place.says(
              "This alias has no finished anchor above it. Put a value that begins with * in quotes."
                  + Nearest.hint(
                      event.getAlias().getValue(),
                      anchors.keySet().stream().map(anchor -> "*" + anchor.getValue()).toList())));
    }
    if (++aliases > MOST_ALIASES) {
      throw new Refusal(
          place.says("The file has more than 10,000 aliases. Split it into several."));
    }
    countAll(tree, place, depth);
    if (tree instanceof Tree.Mapping map) {
      return new Tree.Mapping(place, map.entries());
    }
    return tree;
  }

  private void countAll(Tree tree, Place place, int depth) {
    checkDepth(depth, place);
    count(tree, place);
    if (tree instanceof Tree.Sequence list) {
      list.items().forEach(item -> countAll(item, place, depth + 1));
    } else if (tree instanceof Tree.Mapping map) {
      map.entries().values().forEach(value -> countAll(value, place, depth + 1));
    }
  }

  private void count(Tree tree, Place place) {
    characters += tree instanceof Tree.Scalar scalar ? scalar.text().length() : 0;
    if (++values > MOST_VALUES || characters > MOST_CHARACTERS) {
      throw new Refusal(
          place.says(
              "With its aliases written out, the file has more than 500,000 values or 8 million characters. Use fewer aliases."));
    }
  }

  private Place place(Event event) {
    return new Place(file, event.getStartMark().orElseThrow().getLine() + 1, Map.of());
  }
}
