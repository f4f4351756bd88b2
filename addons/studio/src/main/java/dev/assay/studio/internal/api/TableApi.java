package dev.assay.studio.internal.api;

import dev.assay.Expectations;
import dev.assay.Suite;
import dev.assay.catalog.TableColumn;
import dev.assay.catalog.TableDefinition;
import dev.assay.catalog.TypeFamily;
import dev.assay.contracts.Contract;
import dev.assay.contracts.ContractBuilder;
import dev.assay.sql.TableName;
import dev.assay.studio.internal.data.Tables;
import dev.assay.studio.internal.http.Endpoints;
import dev.assay.studio.internal.http.Endpoints.Nothing;
import dev.assay.studio.internal.http.Job;
import dev.assay.text.PersonalNames;
import java.util.List;
import java.util.Map;

/** Lists the tables, describes one, and starts its contract. */
public final class TableApi {
  record Name(String table) {}

  record Listed(String table, String schema, String name) {}

  record NewContract(String path, String text) {}

  record Described(List<ColumnView> columns, List<String> notes) {}

  /** A column. Until there is a profile, its name tells whether it looks personal. */
  record ColumnView(String name, String type, TypeFamily family, boolean looksPersonal) {}

  record ParentRequest(Draft draft, String table) {}

  private final Drafts drafts;
  private final Tables tables;

  public TableApi(Drafts drafts, Tables tables) {
    this.drafts = drafts;
    this.tables = tables;
  }

  public void addTo(Endpoints api) {
    api.add(
        "tables",
        Nothing.class,
        (nothing, job) ->
            tables.list(job).stream()
                .map(name -> new Listed(name.toString(), name.schema().orElse(""), name.table()))
                .toList());
    api.add("create", Name.class, (name, job) -> create(TableName.parse(name.table()), job));
    api.add("describe", Draft.class, (draft, job) -> describe(drafts.shown(draft), job));
    api.add("parent", ParentRequest.class, this::parentColumns);
  }

  /** A contract that lists the table's columns, and has no rule yet. */
  private NewContract create(TableName name, Job job) {
    Suite table = Expectations.table(name);
    String path = drafts.folder.freePath(name);
    return tables.read(
        List.of(table),
        job,
        reading -> {
          Drafts.LiveColumns columns = drafts.readColumns(table, reading);
          ContractBuilder contract = Contract.builder(table.name());
          if (columns.areGuessed()) {
            String empty = contract.add(table).build().text();
            return new NewContract(
                path, drafts.folder.draft(path, empty).addColumns(0, columns.all(), false).text());
          }
          TableDefinition declared = reading.catalog().definition(table);
          contract =
              contract
                  .add(table, columns.all(), Map.of())
                  .describeTable(declared.comment().orElse(""));
          for (Map.Entry<String, String> comment : declared.columnComments().entrySet()) {
            contract = contract.describeColumn(comment.getKey(), comment.getValue());
          }
          return new NewContract(path, contract.build().text());
        });
  }

  private Described describe(Drafts.Shown shown, Job job) {
    return tables.read(
        shown.contract(),
        job,
        reading ->
            new Described(
                drafts.readColumns(shown.table(), reading).all().stream()
                    .map(TableApi::view)
                    .toList(),
                reading.notes()));
  }

  private static ColumnView view(TableColumn column) {
    TypeFamily family = column.type().family();
    return new ColumnView(
        column.name(),
        column.type().name(),
        family,
        PersonalNames.isPersonal(PersonalNames.words(column.name()), family.isTextual()));
  }

  private List<String> parentColumns(ParentRequest request, Job job) {
    return tables.read(
        drafts.shown(request.draft()).contract(),
        job,
        reading ->
            reading.catalog().columns(Expectations.table(request.table())).stream()
                .map(TableColumn::name)
                .toList());
  }
}
