package dev.sluice.sql.syntax;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.sql.Parameters;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParserTest {
    private static final Parameters PARAMETERS =
            Parameters.none(ZoneOffset.UTC).with(Map.of("p", "1 or 1", "table", "dwh.Заказы"));

    private final Parser parser = new Parser(PARAMETERS);

    private static String shape(Syntax syntax) {
        if (syntax instanceof Syntax.Apply apply) {
            return apply.arguments().stream()
                    .map(ParserTest::shape)
                    .collect(joining(" ", "[" + apply.function() + " ", "]"));
        } else if (syntax instanceof Syntax.Convert convert) {
            return shape(convert.operand()) + ":" + convert.type();
        }
        return syntax instanceof Syntax.Name name ? name.name() : "<" + ((Syntax.Constant) syntax).value() + ">";
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            a or b and not c == d => [or a [and b [not [= c d]]]]
            a - b - c * d / e => [- [- a b] [/ [* c d] e]]
            a || b + c => [|| a [+ b c]]
            -a::int * 2 => [* [- a:integer] <2>]
            a not between 1 and 2 and b => [and [not [and [>= a <1>] [<= a <2>]]] b]
            year + key + minus + date => [+ [+ [+ year key] minus] date]
            "a""b" = 'c''\\' -- note => [= a"b <c'\\>]
            a = ${p} /* ${unset} */ => [= a <1 or 1>]
            '$${p} ${p}' => <${p} 1 or 1>
            0.10 + 9223372036854775808 => [+ <0.10> <9223372036854775808>]
            d - interval '3 days' => [dateadd <days> [- <3>:integer] d]
            """)
    void anExpressionBindsAsInStandardSql(String text, String shape) {
        assertThat(shape(parser.expression(text))).isEqualTo(shape);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            a = 1; drop table t => 5 => expected an operator or the end
            Дата оплаты > 1 => 5 => A name with spaces needs double quotes
            order > 1 => 0 => A name that is also a keyword needs double quotes
            a = 'x => 4 => has no closing '
            a = «x» => 4 => Text goes in plain single quotes
            cast(a as txet) => 10 => Did you mean "text"?
            cast(a as decimal(50, 2)) => 10 => 1 to 38 digits
            sum(a) over (range 1 preceding) => 19 => Use rows
            """)
    void aMistakeIsExplainedAtItsPlace(String text, int offset, String message) {
        assertThatThrownBy(() -> parser.expression(text))
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        SluiceException.class, e -> assertThat(e.offset()).isEqualTo(offset));
    }

    @ParameterizedTest
    @ValueSource(strings = {"(", "not ", "- ", "1 + ", "abs(", "case when "})
    void nestingPastTheLimitIsRefused(String level) {
        assertThatThrownBy(() -> parser.expression(level.repeat(100_000) + "1")).hasMessageContaining("several steps");
    }

    @Test
    void aLongListOfAlternativesIsNotNesting() {
        assertThat(((Syntax.Apply) parser.expression("a = 1 or ".repeat(10_000) + "b")).arguments())
                .hasSize(10_001);
    }

    @Test
    void aTableNameMayComeFromAParameterButIsOnlyEverAName() {
        assertThat(parser.tableName("${table}_2")).isEqualTo(new TableName("dwh", "Заказы_2"));
        assertThatThrownBy(() -> parser.tableName("t ${p}")).isInstanceOf(SluiceException.class);
    }

    @Test
    void anyTextEitherParsesOrGetsAMessage() {
        String[] pieces =
                "a 1 'x' \" ( ) , . * - :: case when then end not in is null cast as select from join on with union order by ${p} $ interval"
                        .split(" ");
        Random random = new Random(1);
        int parsed = 0;
        for (int i = 0; i < 20_000; i++) {
            String text = "select "
                    + random.ints(1 + random.nextInt(7), 0, pieces.length)
                            .mapToObj(n -> pieces[n])
                            .collect(joining(" "));
            try {
                parsed += parser.queries(text).size();
            } catch (SluiceException e) {
                assertThat(e.offset()).as(text).isBetween(0, text.length());
            }
        }
        assertThat(parsed).isPositive();
    }
}
