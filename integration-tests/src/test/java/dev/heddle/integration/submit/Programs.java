package dev.heddle.integration.submit;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.slf4j.LoggerFactory;
import scala.Tuple2;

/** The programs that the tests of submitting run. */
final class Programs {
  private Programs() {}

  /** Prints its arguments, and makes no context. */
  static final class Echo {
    public static void main(String[] arguments) {
      for (String argument : arguments) {
        System.out.println("[" + argument + "]");
      }
      System.out.println("p=" + System.getProperty("p"));
    }
  }

  /**
   * Prints a line and then ends as told: "exit N", "throw", "hang", "linger" in an idle pool, or by
   * returning after closing Hadoop's shared file system. It never stops its context, but listens
   * for the end.
   */
  static final class Ending {
    public static void main(String[] arguments) throws InterruptedException, IOException {
      JavaSparkContext context = new JavaSparkContext(new SparkConf());
      context
          .sc()
          .addSparkListener(
              new SparkListener() {
                @Override
                public void onApplicationEnd(SparkListenerApplicationEnd end) {
                  System.out.println("heard the end");
                }
              });
      System.out.println("sum " + context.parallelize(List.of(1, 2, 3)).reduce(Integer::sum));
      switch (arguments[0]) {
        case "exit" -> System.exit(Integer.parseInt(arguments[1]));
        case "throw" -> throw new IllegalStateException("the program's own failure");
        case "linger" -> Executors.newFixedThreadPool(1).execute(() -> {});
        case "hang" -> new CountDownLatch(1).await();
        default -> FileSystem.get(context.hadoopConfiguration()).close();
      }
    }
  }

  /** Counts words in two contexts, one after the other. Arguments are settings made in code. */
  static final class Twice {
    public static void main(String[] arguments) {
      SparkConf conf = new SparkConf();
      for (int i = 0; i < arguments.length; i += 2) {
        conf.set(arguments[i], arguments[i + 1]);
      }
      for (String text : List.of("a b a", "c c c")) {
        try (JavaSparkContext context = new JavaSparkContext(conf)) {
          System.out.println(
              context
                  .parallelize(Arrays.asList(text.split(" ")), 3)
                  .mapToPair(word -> new Tuple2<>(word, 1))
                  .reduceByKey(Integer::sum)
                  .sortByKey()
                  .collect());
        }
      }
    }
  }

  /** Answers each question on the driver, and then in a task. */
  static final class Probe {
    public static void main(String[] questions) {
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        for (String question : questions) {
          System.out.println("driver " + question + " " + answer(question));
        }
        context
            .parallelize(Arrays.asList(questions), 1)
            .map(question -> "task " + question + " " + answer(question))
            .collect()
            .forEach(System.out::println);
      }
    }

    private static String answer(String question) {
      String subject = question.substring(question.indexOf(':') + 1);
      try {
        return switch (question.substring(0, question.indexOf(':'))) {
          case "file" -> Files.readString(Path.of(SparkFiles.get(subject)));
          case "relative" -> Files.exists(Path.of(subject)) ? "present" : "absent";
          case "env" -> String.valueOf(System.getenv(subject));
          case "property" -> String.valueOf(System.getProperty(subject));
          case "option" ->
              ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                  .filter(option -> option.startsWith(subject))
                  .findFirst()
                  .orElse("absent");
          case "collector" -> ManagementFactory.getGarbageCollectorMXBeans().get(0).getName();
          case "class" ->
              ((Supplier<?>) load(subject).getConstructor().newInstance()).get().toString();
          case "log" -> log(subject);
          case "print" -> print(Integer.parseInt(subject));
          default -> throw new IllegalArgumentException(question);
        };
      } catch (IOException | ReflectiveOperationException e) {
        return e.getClass().getSimpleName();
      }
    }

    private static Class<?> load(String name) throws ClassNotFoundException {
      return Class.forName(name, true, Thread.currentThread().getContextClassLoader());
    }

    private static String log(String text) {
      LoggerFactory.getLogger("app.Slf4j").info(text);
      org.apache.logging.log4j.LogManager.getLogger("app.Log4j2").info(text);
      org.apache.log4j.Logger.getLogger("app.Log4j1").info(text);
      return "logged";
    }

    private static String print(int lines) {
      for (int i = 0; i < lines; i++) {
        System.err.println("a line of output that takes up some room, number " + i);
      }
      return "printed";
    }
  }
}
