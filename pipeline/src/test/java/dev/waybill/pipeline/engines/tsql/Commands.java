package dev.waybill.pipeline.engines.tsql;

import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The statements other than queries and changes of rows that an engine knows, by pattern. */
public final class Commands {
  private final Map<Pattern, Command> known = new LinkedHashMap<>();

  /** Carries out one statement, whose parts are the pattern's groups. */
  public interface Command {
    void run(Session session, Matcher parts) throws SQLException;
  }

  /** In a pattern, NAME is a group that holds one. */
  public Commands on(String pattern, Command command) {
    known.put(Pattern.compile("(?is)" + pattern.replace("NAME", "(" + Tokens.NAME + ")")), command);
    return this;
  }

  /** A change of the schema, which only one session makes at a time. */
  public Commands define(String pattern, Command command) {
    return on(
        pattern,
        (session, parts) -> {
          session.requireWriter();
          session.engine.beforeDefinition(session);
          synchronized (session.catalog) {
            command.run(session, parts);
          }
        });
  }

  void run(Session session, String statement) throws SQLException {
    for (Map.Entry<Pattern, Command> entry : known.entrySet()) {
      Matcher parts = entry.getKey().matcher(statement);
      if (parts.matches()) {
        entry.getValue().run(session, parts);
        return;
      }
    }
    throw Fault.SYNTAX.because("Incorrect syntax in: " + statement);
  }
}
