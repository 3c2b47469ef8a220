import dev.waybill.api.DataRow;
import dev.waybill.api.RowTransformer;
import java.util.Locale;
import java.util.function.Consumer;

/** The benchmark's transformer: it changes one column of every row. */
public class Shout implements RowTransformer {
  @Override
  public void transform(DataRow row, Consumer<DataRow> out) {
    out.accept(row.set("status", row.get("status", String.class).toUpperCase(Locale.ROOT)));
  }
}
