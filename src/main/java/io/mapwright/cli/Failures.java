package io.mapwright.cli;

import io.mapwright.data.InvalidException;
import io.mapwright.data.MapwrightException;
import io.mapwright.storage.connection.Secrets;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine;

/** Says what stopped a command, and gives its exit code. */
final class Failures
    implements CommandLine.IParameterExceptionHandler, CommandLine.IExecutionExceptionHandler {
  private final boolean debug;

  Failures(boolean debug) {
    this.debug = debug;
  }

  @Override
  public int handleParseException(CommandLine.ParameterException wrong, String[] arguments) {
    PrintWriter err = wrong.getCommandLine().getErr();
    Log log = logOf(wrong.getCommandLine());
    log.error(String.valueOf(wrong.getMessage()), Map.of("exit", Main.INVALID));
    if (!log.isStamped() && !CommandLine.UnmatchedArgumentException.printSuggestions(wrong, err)) {
      err.println("See " + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help.");
    }
    return Main.INVALID;
  }

  @Override
  public int handleExecutionException(
      Exception failure, CommandLine command, CommandLine.ParseResult parsed) {
    return report(failure, command);
  }

  int report(Throwable failure, CommandLine command) {
    int exit = failure instanceof InvalidException ? Main.INVALID : Main.FAILED;
    StringWriter trace = new StringWriter();
    if (debug) {
      failure.printStackTrace(new PrintWriter(trace.append('\n')));
    }
    logOf(command).error(describe(failure) + trace, Map.of("exit", exit));
    return exit;
  }

  private static Log logOf(CommandLine command) {
    return command.getCommandSpec().userObject() instanceof Subcommand named
        ? named.log()
        : new Log(command.getErr(), Optional.empty());
  }

  /** A failure in words that are safe to show. */
  static String describe(Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      return "out of memory; give Java more, as with MAPWRIGHT_OPTS=-Xmx4g";
    }
    return Secrets.scrub(
        failure instanceof MapwrightException
            ? String.valueOf(failure.getMessage())
            : "internal error: " + failure + " (--debug shows where)");
  }
}
