-- Writes a partner's files to a temporary directory, and renames it so that they appear at once.
WRITE format=csv header=true sep=| TO ${lake}/export/tmp_${uuid}
SELECT country, revenue FROM dw.country_totals;

dfs -rm -r -f ${lake}/export/totals_${day};
dfs -mv ${lake}/export/tmp_${uuid} ${lake}/export/totals_${day};
