package dev.sluice.runtime.history;

import dev.sluice.runtime.Status;
import java.time.Instant;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The statements on activations and their attempts. */
public interface ActivationMapper {
    String ACTIVATIONS =
            "select id, run_id, seq, step_id, step_name, step_type, round_key, inputs, variables, status, attempts,"
                    + " started_at, ended_at, origin, effects, row_count, fused_into, sql_text, error from sluice_activation ";

    /** A row of {@code sluice_attempt}. */
    record Attempt(
            String activationId,
            int attempt,
            String node,
            Instant startedAt,
            @Nullable Instant endedAt,
            @Nullable String sqlText,
            @Nullable String error) {}

    /** How an activation stands after an attempt; the texts are those of {@link Activation}. */
    record Result(
            Status status,
            @Nullable Instant endedAt,
            @Nullable String origin,
            @Nullable String effects,
            @Nullable Long rowCount,
            @Nullable String sqlText,
            @Nullable String error) {
        public static Result of(Status status, @Nullable String sql, @Nullable String error) {
            return new Result(status, status == Status.WAITING ? null : Instant.now(), null, null, null, sql, error);
        }
    }

    @Select("select coalesce(max(seq), 0) + 1 from sluice_activation where run_id = #{run}")
    int nextSeq(String run);

    @Insert(
            "insert into sluice_activation (id, run_id, seq, step_id, step_name, step_type, round_key, inputs, variables, status, attempts, started_at, ended_at, origin)"
                    + " values (#{id}, #{runId}, #{seq}, #{stepId}, #{stepName}, #{stepType}, #{roundKey}, #{inputs}, #{variables}, #{status}, #{attempts}, #{startedAt}, #{endedAt}, #{origin})")
    void add(Activation activation);

    @Select(ACTIVATIONS + "where id = #{id}")
    Activation byId(String id);

    @Select(ACTIVATIONS + "where run_id = #{run} order by seq")
    List<Activation> ofRun(String run);

    /** @param round the start of a round key, which holds only digits and dots */
    @Select(
            ACTIVATIONS
                    + "where run_id = #{run} and step_id = #{step} and round_key like concat(#{round}, '%') order by seq desc limit 1")
    @Nullable
    Activation latest(@Param("run") String run, @Param("step") String step, @Param("round") String round);

    @Update("update sluice_activation set status = 'RUNNING', attempts = #{attempt} where id = #{activationId}")
    void running(Attempt attempt);

    @Update(
            "update sluice_activation set status = #{r.status}, ended_at = #{r.endedAt}, origin = #{r.origin}, effects = #{r.effects},"
                    + " row_count = #{r.rowCount}, sql_text = #{r.sqlText}, error = #{r.error} where id = #{id}")
    void finish(@Param("id") String id, @Param("r") Result result);

    @Update("update sluice_activation set fused_into = #{step} where id = #{id}")
    void fuse(@Param("id") String id, @Param("step") String step);

    @Update(
            "update sluice_activation set status = #{status}, ended_at = current_timestamp, error = coalesce(#{error}, error)"
                    + " where run_id = #{run} and status in ('RUNNING', 'WAITING')")
    void endOpen(@Param("run") String run, @Param("status") Status status, @Param("error") @Nullable String error);

    @Insert(
            "insert into sluice_attempt (activation_id, attempt, node, started_at) values (#{activationId}, #{attempt}, #{node}, #{startedAt})")
    void addAttempt(Attempt attempt);

    @Update(
            "update sluice_attempt set ended_at = #{endedAt}, sql_text = #{sqlText}, error = #{error} where activation_id = #{activationId} and attempt = #{attempt}")
    void finishAttempt(Attempt attempt);

    @Select(
            "select t.activation_id, t.attempt, t.node, t.started_at, t.ended_at, t.sql_text, t.error from sluice_attempt t"
                    + " join sluice_activation a on a.id = t.activation_id where a.run_id = #{run} order by t.attempt")
    List<Attempt> attemptsOfRun(String run);
}
