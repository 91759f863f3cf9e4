package io.millrace.flink.plan;

import io.millrace.spec.graph.Period;
import io.millrace.spec.graph.Schedule;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;

/**
 * The starts of days, months or years in a zone. Where the clocks show a midnight twice, the first
 * is the start.
 */
record CalendarGrid(ChronoUnit unit, ZoneId zone) implements Schedule {
  /** The starts of a period's buckets. Each is also the start of one of every shorter period. */
  static Schedule of(Period period, ZoneId zone) {
    return switch (period) {
      case SECOND -> new Grid(1000, 0, zone);
      case MINUTE -> new Grid(60_000, 0, zone);
      case HOUR -> new Grid(3_600_000, 0, zone);
      case DAY -> new CalendarGrid(ChronoUnit.DAYS, zone);
      case MONTH -> new CalendarGrid(ChronoUnit.MONTHS, zone);
      case YEAR -> new CalendarGrid(ChronoUnit.YEARS, zone);
    };
  }

  @Override
  public long after(long time) {
    return start(firstDay(time).plus(1, unit));
  }

  @Override
  public long upTo(long time) {
    return start(firstDay(time));
  }

  private LocalDate firstDay(long time) {
    LocalDate day = LocalDate.ofInstant(Instant.ofEpochMilli(time), zone);
    LocalDate first =
        unit == ChronoUnit.YEARS
            ? day.withDayOfYear(1)
            : unit == ChronoUnit.MONTHS ? day.withDayOfMonth(1) : day;
    // Clocks that go back across midnight show a date that has already ended.
    LocalDate next = first.plus(1, unit);
    return start(next) <= time ? next : first;
  }

  private long start(LocalDate day) {
    return day.atStartOfDay(zone).toInstant().toEpochMilli();
  }
}
