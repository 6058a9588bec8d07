package jompt.internal.weaving.library;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jompt.internal.rules.library.FigureHook;
import jompt.internal.rules.library.LibraryHook;
import jompt.internal.rules.library.LibraryPool;
import jompt.internal.rules.library.LibraryResource;
import jompt.internal.rules.library.PoolHook;
import jompt.internal.rules.library.Readings;
import jompt.internal.rules.library.ResourceHook;
import jompt.internal.rules.library.ThreadHook;
import jompt.internal.rules.library.paths.FieldPath;
import jompt.internal.rules.library.paths.Gauge;
import jompt.internal.rules.library.paths.NamedClass;
import jompt.internal.rules.library.paths.RememberedGauge;
import jompt.internal.rules.library.paths.TypedPath;
import jompt.ompt.integration.Figure;
import jompt.ompt.integration.Place;
import jompt.ompt.integration.Statement;

/**
 * Turns a description into the hooks and readers of one copy of its library, or throws a {@link
 * Mismatch}.
 */
final class LibraryFitter {
  private static final List<String> JDK_POOLS =
      List.of("java/util/concurrent/ThreadPoolExecutor", "java/util/concurrent/ForkJoinPool");

  private final LibraryCopy copy;
  private final LoaderView classes;
  private final PathResolver paths;
  private final PlaceResolver places;

  /** The classes in which a thread may wait for a task or a unit. */
  private final Set<ClassOutline> waitingClasses = new LinkedHashSet<>();

  private LibraryFitter(LibraryCopy copy, LoaderView classes) {
    this.copy = copy;
    this.classes = classes;
    paths = new PathResolver(classes, copy.root.replace('.', '/'));
    places = new PlaceResolver(classes, paths);
  }

  /**
   * Fills in the copy. Each class is woven once for trial, so that none is changed unless all can
   * be.
   */
  static void fit(LibraryCopy copy, LoaderView classes) {
    LibraryFitter fitter = new LibraryFitter(copy, classes);
    fitter.fitPools();
    fitter.fitResources();
    fitter.fitTheRest();
    fitter.fitNativeWaits();
    for (Map.Entry<String, List<HookPoint>> woven : copy.points.entrySet()) {
      LibraryClassWeaver.weave(classes.require(woven.getKey()), woven.getValue(), classes);
    }
  }

  private void fitPools() {
    List<String> types = new ArrayList<>();
    List<String> subjects = new ArrayList<>();
    for (Statement pool : copy.library.statements) {
      if (pool.role() == Statement.Role.POOL
          && !types.contains(pool.type())
          && Collections.disjoint(classes.lineageOf(paths.internalName(pool.type())), JDK_POOLS)) {
        types.add(pool.type());
        subjects.add(paths.internalName(pool.type()));
        copy.pools.add(readerOfPool(pool.type()));
      }
    }
    LibraryPool[] pools = copy.pools.toArray(new LibraryPool[0]);
    for (int index = 0; index < pools.length; index++) {
      boolean hasPlaces = false;
      for (Statement statement : about(types.get(index))) {
        hasPlaces |= statement.place() != null;
        for (PlaceResolver.Match match : matchesOf(statement, subjects)) {
          if (statement.role() == Statement.Role.LOOPS) {
            copy.workers.add(
                new TypedPath(
                    ownClass(match.type().name), Objects.requireNonNull(match.plan().toSubject())));
          } else {
            add(match, new PoolHook(match.plan(), pools[index], pools));
          }
        }
      }
      // A class with no places may be only a part of a pool, as an event loop is of its group.
      for (PlaceResolver.Match match :
          hasPlaces
              ? places.constructorsOf(types.get(index), Statement.Role.POOL)
              : List.<PlaceResolver.Match>of()) {
        add(match, new PoolHook(match.plan(), pools[index], pools));
      }
    }
  }

  private LibraryPool readerOfPool(String type) {
    FieldPath toQueue = null;
    List<String> ownTasks = new ArrayList<>();
    boolean borrowsThreads = false;
    for (Statement statement : about(type)) {
      if (statement.role() == Statement.Role.QUEUE) {
        toQueue = paths.toObject(paths.internalName(type), statement.text()).path();
      } else if (statement.role() == Statement.Role.OWN_TASKS) {
        ownTasks.add(copy.root + statement.text());
      }
      borrowsThreads |= statement.role() == Statement.Role.BORROWS_THREADS;
    }
    return new LibraryPool(readingsOf(type, false), toQueue, ownTasks, borrowsThreads);
  }

  private void fitResources() {
    for (Statement resource : copy.library.statements) {
      if (resource.role() != Statement.Role.RESOURCE) {
        continue;
      }
      String choice = null;
      for (Statement statement : about(resource.type())) {
        choice = statement.role() == Statement.Role.CHOSEN_BY ? statement.text() : choice;
      }
      boolean isChosen = choice != null;
      LibraryResource reader =
          new LibraryResource(copy.library.name, readingsOf(resource.type(), isChosen), choice);
      copy.resources.add(reader);
      for (PlaceResolver.Match match :
          places.constructorsOf(resource.type(), Statement.Role.RESOURCE)) {
        add(match, new ResourceHook(match.plan(), reader));
      }
      for (Statement statement : about(resource.type())) {
        boolean hasSubject = !isChosen || statement.role() == Statement.Role.GIVES_BACK;
        for (PlaceResolver.Match match :
            matchesOf(
                statement, hasSubject ? List.of(paths.internalName(resource.type())) : List.of())) {
          add(match, new ResourceHook(match.plan(), reader));
        }
      }
    }
  }

  private void fitTheRest() {
    for (Statement statement : copy.library.statements) {
      String type = paths.internalName(statement.type());
      if (statement.role() == Statement.Role.WRAPPER && classes.find(type) != null) {
        copy.wrappers.add(
            new TypedPath(ownClass(type), paths.toObject(type, statement.text()).path()));
      } else if (statement.type().isEmpty()) {
        for (PlaceResolver.Match match : matchesOf(statement, List.of())) {
          if (statement.role() != Statement.Role.EVENT_LOOP) {
            add(match, new ThreadHook(match.plan()));
          }
        }
      }
    }
  }

  /**
   * No rule of the JDK sees these calls, by which a thread that fetches or takes turns out to
   * block.
   */
  private void fitNativeWaits() {
    LibraryHook.Plan plan =
        new LibraryHook.Plan(Statement.Role.WAITS, LibraryHook.Timing.BEFORE, null, null);
    for (ClassOutline type : waitingClasses) {
      for (ClassOutline.MethodOutline method : type.methods) {
        Set<String> seen = new HashSet<>();
        for (ClassOutline.Invocation call : method.calls) {
          boolean blocks =
              call.name().equals("wait")
                  || call.name().equals("timedWait")
                  || call.name().equals("sleep");
          if (blocks && seen.add(call.owner() + call.name() + call.descriptor())) {
            add(new PlaceResolver.Match(type, method, call, "", "", plan), new ThreadHook(plan));
          }
        }
      }
    }
  }

  private Readings readingsOf(String type, boolean isChosen) {
    String className = classes.require(paths.internalName(type)).name;
    Readings readings = new Readings(ownClass(className));
    for (Statement statement : about(type)) {
      Figure figure = statement.figure();
      if (statement.role() == Statement.Role.NAMED_BY) {
        readings.namings.add(
            new Readings.Naming(
                paths.toObject(className, statement.text()).path(), Gauge.ABSENT, ""));
      } else if (figure != null && statement.role() == Statement.Role.NAMED_IF) {
        readings.namings.add(
            new Readings.Naming(null, gaugeOf(figure, className, isChosen), statement.text()));
      } else if (figure != null) {
        readings.gauges.put(statement.role(), gaugeOf(figure, className, isChosen));
      }
      if (statement.role() == Statement.Role.LIMIT) {
        readings.setting = statement.text();
      }
    }
    return readings;
  }

  private Gauge gaugeOf(Figure figure, String className, boolean isChosen) {
    if (figure instanceof Figure.Read read) {
      return new Gauge.AtPath(paths.toNumber(className, read.path()), read);
    }
    if (figure instanceof Figure.Difference difference) {
      return new Gauge.Remainder(
          gaugeOf(difference.whole(), className, isChosen),
          gaugeOf(difference.part(), className, isChosen));
    }
    if (figure instanceof Figure.Either either) {
      return gaugeOfEither(either, className, isChosen);
    }
    if (figure instanceof Figure.Returned returned) {
      RememberedGauge gauge = new RememberedGauge();
      PlaceResolver.Purpose purpose =
          new PlaceResolver.Purpose(
              Statement.Role.LIMIT, isChosen ? List.of() : List.of(className), true);
      for (PlaceResolver.Match match : places.resolve(returned.place(), purpose)) {
        add(match, new FigureHook(match.plan(), gauge));
      }
      return gauge;
    }
    return new Gauge.Fixed(((Figure.Constant) figure).value());
  }

  private Gauge gaugeOfEither(Figure.Either either, String className, boolean isChosen) {
    Gauge first;
    try {
      first = gaugeOf(either.first(), className, isChosen);
    } catch (Mismatch mismatch) {
      try {
        return gaugeOf(either.second(), className, isChosen);
      } catch (Mismatch too) {
        throw new Mismatch(mismatch.getMessage() + ", and " + too.getMessage());
      }
    }
    try {
      return new Gauge.FirstKnown(first, gaugeOf(either.second(), className, isChosen));
    } catch (Mismatch forAnotherVersion) {
      return first;
    }
  }

  private List<PlaceResolver.Match> matchesOf(Statement statement, List<String> subjects) {
    Place place = statement.place();
    return place == null
        ? List.of()
        : places.resolve(place, new PlaceResolver.Purpose(statement.role(), subjects, false));
  }

  private void add(PlaceResolver.Match match, LibraryHook hook) {
    if (match.plan().role() == Statement.Role.TAKES
        || match.plan().role() == Statement.Role.FETCHES) {
      waitingClasses.add(match.type());
    }
    copy.points
        .computeIfAbsent(match.type().name, unused -> new ArrayList<>())
        .add(
            new HookPoint(
                match.method().name,
                match.method().descriptor,
                match.call(),
                match.subject(),
                match.item(),
                hook));
  }

  /** A class that a parent loader defines is in the parent's copy. */
  private NamedClass ownClass(String internalName) {
    return new NamedClass(internalName.replace('/', '.'), copy.loader);
  }

  private List<Statement> about(String type) {
    List<Statement> statements = new ArrayList<>();
    for (Statement statement : copy.library.statements) {
      if (statement.type().equals(type)) {
        statements.add(statement);
      }
    }
    return statements;
  }
}
