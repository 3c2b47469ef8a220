package dev.waybill.connectors.compute;

import dev.cel.common.CelErrorCode;
import dev.cel.common.exceptions.CelRuntimeException;
import dev.cel.runtime.CelEvaluationException;
import dev.waybill.options.Refusal;
import java.util.List;
import java.util.stream.Stream;

/** A function applied to its arguments. */
final class Call implements Term {
  private final String site;
  private final Body body;
  private final Term[] arguments;
  private final int strict;

  /** What a function makes of its arguments' values. */
  interface Body {
    Object apply(Object[] values) throws CelEvaluationException;
  }

  /**
   * @param site names the function and its place, for a failure
   * @param strict how many of the first arguments make the result NULL if one of them is
   */
  Call(String site, Body body, List<Term> arguments, int strict) {
    this.site = site;
    this.body = body;
    this.arguments = arguments.toArray(Term[]::new);
    this.strict = strict;
  }

  /** For a function that would otherwise print a list's NULL as a word. */
  static Body nullForNullElement(Body body) {
    return values ->
        Stream.of(values).anyMatch(value -> value instanceof List<?> list && list.contains(NULL))
            ? NULL
            : body.apply(values);
  }

  boolean isConstant() {
    return Stream.of(arguments).allMatch(Constant.class::isInstance);
  }

  @Override
  public Object value(Frame frame) {
    Object[] values = new Object[arguments.length];
    boolean unknown = false;
    // All are computed, so that a NULL hides no other argument's failure.
    for (int position = 0; position < values.length; position++) {
      values[position] = arguments[position].value(frame);
      unknown |= position < strict && Term.isNull(values[position]);
    }
    try {
      return unknown ? NULL : body.apply(values);
    } catch (Refusal refusal) {
      throw refusal;
    } catch (CelEvaluationException | RuntimeException e) {
      throw new Uncomputable(site + " failed, as " + reason(e));
    }
  }

  /** Never another's message, which may quote a value. */
  private static String reason(Exception error) {
    if (error instanceof Uncomputable own) {
      return own.reason();
    }
    CelErrorCode code =
        error instanceof CelEvaluationException checked
            ? checked.getErrorCode()
            : error instanceof CelRuntimeException unchecked
                ? unchecked.getErrorCode()
                : CelErrorCode.INVALID_ARGUMENT;
    return switch (code) {
      case DIVIDE_BY_ZERO -> "it divides by zero";
      case NUMERIC_OVERFLOW -> "the result is out of range";
      case BAD_FORMAT -> "its text is no such value";
      case INDEX_OUT_OF_BOUNDS, ATTRIBUTE_NOT_FOUND -> "there is no such element";
      default -> "an argument is invalid or out of range";
    };
  }
}
