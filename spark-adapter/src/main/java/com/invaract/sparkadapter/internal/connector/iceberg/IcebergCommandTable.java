package com.invaract.sparkadapter.internal.connector.iceberg;

import static com.invaract.sparkadapter.internal.statement.CommandTable.LOGICAL;

import com.invaract.sparkadapter.internal.statement.CommandTable;
import com.invaract.sparkadapter.internal.statement.CommandTable.Kind;

/** Iceberg's commands. It links against none of them. */
public final class IcebergCommandTable {

  public static final CommandTable TABLE =
      CommandTable.EMPTY
          .with(
              Kind.HARMLESS,
              LOGICAL,
              """
        CreateOrReplaceTag DropBranch DropIdentifierFields DropTag SetIdentifierFields
        SetWriteDistributionAndOrdering views.ShowIcebergViews""")
          .with(Kind.DEFINITION, LOGICAL, "views.CreateIcebergView views.DropIcebergView")
          .with(
              Kind.INSPECTED,
              LOGICAL,
              "AddPartitionField Call CreateOrReplaceBranch DropPartitionField ReplacePartitionField");

  private IcebergCommandTable() {}
}
