package dev.sluice.sql;

import org.jspecify.annotations.Nullable;

/**
 * One entry of the "types" setting, such as {@code "Дата" date 'dd.MM.yyyy'}.
 *
 * @param format Java's pattern letters, for dates and times
 */
public record DeclaredType(
        String column, Type type, @Nullable String format) {}
