package dev.sluice.runtime.history;

import dev.sluice.runtime.Status;
import java.time.Instant;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The statements on runs and flow versions. */
public interface RunMapper {
    String RUNS =
            "select id, flow, version, flow_file, status, started_by, started_at, ended_at, parameters, error from sluice_run ";

    record Version(int version, String checksum, String definitionId) {}

    @Select("select id from sluice_lock for update")
    int lockAll();

    @Select("select flowable_version from sluice_lock")
    @Nullable
    String flowableVersion();

    @Update("update sluice_lock set flowable_version = #{version}")
    void setFlowableVersion(String version);

    @Select(
            "select version, checksum, definition_id from sluice_flow_version where flow = #{flow} order by version desc limit 1")
    @Nullable
    Version latestVersion(String flow);

    @Insert("insert into sluice_flow_version (flow, version, checksum, bpmn, definition_id, created_at)"
            + " values (#{flow}, #{v.version}, #{v.checksum}, #{bpmn}, #{v.definitionId}, current_timestamp)")
    void addVersion(@Param("flow") String flow, @Param("v") Version version, @Param("bpmn") byte[] bpmn);

    @Insert(
            "insert into sluice_run (id, flow, version, flow_file, status, started_by, started_at, heartbeat_at, parameters)"
                    + " values (#{id}, #{flow}, #{version}, #{flowFile}, #{status}, #{startedBy}, #{startedAt}, current_timestamp, #{parameters})")
    void add(RunRow run);

    /** Makes the transactions that move one run's tokens take turns. */
    @Select("select id from sluice_run where id = #{id} for update")
    String lock(String id);

    @Update("update sluice_run set heartbeat_at = current_timestamp where id = #{id}")
    void heartbeat(String id);

    /** Keeps the first error, which the others follow from. */
    @Update("update sluice_run set error = coalesce(error, #{error}) where id = #{id}")
    void blame(@Param("id") String id, @Param("error") String error);

    @Update("update sluice_run set status = #{status}, ended_at = #{at}, error = #{error} where id = #{id}")
    void end(
            @Param("id") String id,
            @Param("status") Status status,
            @Param("at") Instant at,
            @Param("error") @Nullable String error);

    @Select(RUNS + "where id = #{id}")
    RunRow byId(String id);

    @Select(RUNS + "where left(id, length(#{prefix})) = #{prefix} order by started_at desc limit 2")
    List<RunRow> startingWith(String prefix);

    @Select(RUNS + "order by started_at desc limit #{limit}")
    List<RunRow> latest(int limit);

    @Select("select id from sluice_run where status = 'RUNNING'")
    List<String> running();

    @Select(
            "select id from sluice_run where status = 'RUNNING' and heartbeat_at < current_timestamp - interval '30' second")
    List<String> silent();

    @Insert("insert into sluice_staging (run_id, connection_name) values (#{run}, #{connection})")
    void addStaging(@Param("run") String run, @Param("connection") String connection);

    @Select("select connection_name from sluice_staging where run_id = #{run}")
    List<String> stagingOf(String run);

    @Select(
            "select distinct s.run_id from sluice_staging s join sluice_run r on r.id = s.run_id where r.status <> 'RUNNING'")
    List<String> endedWithStaging();

    @Delete("delete from sluice_staging where run_id = #{run} and connection_name = #{connection}")
    void removeStaging(@Param("run") String run, @Param("connection") String connection);
}
