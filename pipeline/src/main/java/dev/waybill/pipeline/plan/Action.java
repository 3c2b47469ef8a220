package dev.waybill.pipeline.plan;

/** What a copy does with one table. */
public enum Action {
  CREATE("create and load"),
  LOAD("load"),
  REPLACE("empty and load"),
  APPEND("stage, prove and append"),
  RESUME("resume"),
  VERIFY("copied already: verify");

  private final String words;

  Action(String words) {
    this.words = words;
  }

  @Override
  public String toString() {
    return words;
  }
}
