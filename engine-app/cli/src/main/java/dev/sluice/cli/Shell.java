package dev.sluice.cli;

/** Spells commands that the user can paste. */
final class Shell {
    private Shell() {}

    /** How the user called Sluice, as the launcher reports it. */
    static String sluice() {
        return word(System.getProperty("sluice.command", "sluice"));
    }

    static String word(String text) {
        return text.matches("[\\p{L}\\p{N}_./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
