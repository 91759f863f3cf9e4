package io.millrace.benchmark;

import com.google.errorprone.annotations.FormatMethod;
import java.util.List;
import java.util.Map;

/**
 * Ratios as horizontal bars in SVG, a panel for each peer. It has no background, and its colours
 * suit light and dark pages.
 */
final class Chart {
  private static final String GREY = "#7d8793";
  private static final String BLUE = "#3d8bd4";
  private static final String ORANGE = "#d9822b";
  private static final int LABELS = 120;
  private static final int FIGURES = 40;
  private static final int PANEL = 350;
  private static final int LONGEST_BAR = 290;
  private static final int TOP = 44;
  private static final int ROW = 15;

  /**
   * The bars against one peer.
   *
   * @param goals the ratios to draw a line at
   * @param ratios by the names of the rows that have one
   */
  record Panel(String title, List<Integer> goals, Map<String, Ratio> ratios) {}

  private final StringBuilder svg = new StringBuilder();
  private final List<String> rows;

  private Chart(List<String> rows) {
    this.rows = rows;
  }

  static String of(List<String> rows, List<Panel> panels) {
    return new Chart(rows).draw(panels);
  }

  private String draw(List<Panel> panels) {
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%1$d' height='%2$d' viewBox='0 0 %1$d %2$d'"
            + " role='img' font-family='sans-serif' font-size='11' fill='%3$s'>",
        LABELS + PANEL * panels.size(), top(rows.size()) + 4, GREY);
    add("<title>Millrace's speed as a multiple of each peer's</title>");
    for (int row = 0; row < rows.size(); row++) {
      add(
          "<text x='%d' y='%d' text-anchor='end'>%s</text>",
          LABELS - 8, top(row) + 9, rows.get(row));
    }
    double greatest =
        panels.stream()
            .flatMap(panel -> panel.ratios().values().stream())
            .mapToDouble(Ratio::whole)
            .reduce(4, Math::max);
    for (int panel = 0; panel < panels.size(); panel++) {
      draw(panels.get(panel), LABELS + FIGURES + PANEL * panel, LONGEST_BAR / greatest);
    }
    add("</svg>");
    return svg.toString();
  }

  /** {@code unit} is the length of a ratio of 1. */
  private void draw(Panel panel, int left, double unit) {
    add("<text x='%d' y='14' font-size='13'>%s</text>", left, panel.title());
    for (int row = 0; row < rows.size(); row++) {
      Ratio ratio = panel.ratios().get(rows.get(row));
      if (ratio != null) {
        add(
            "<rect x='%d' y='%d' width='%.1f' height='10' fill='%s'/>",
            left, top(row), unit * ratio.whole(), BLUE);
        add(
            "<text x='%d' y='%d' text-anchor='end'>%s%.1f×</text>",
            left - 4, top(row) + 9, ratio.atLeast() ? "> " : "", ratio.whole());
      }
    }
    line(left + unit, 1, GREY);
    panel.goals().forEach(goal -> line(left + unit * goal, goal, ORANGE));
  }

  private void line(double x, int ratio, String colour) {
    add(
        "<path d='M%.1f %dV%d' stroke='%s' stroke-dasharray='4 3'/>",
        x, TOP - 6, top(rows.size()), colour);
    add(
        "<text x='%.1f' y='%d' text-anchor='middle' fill='%s'>%d×</text>",
        x, TOP - 10, colour, ratio);
  }

  private static int top(int row) {
    return TOP + ROW * row;
  }

  @FormatMethod
  private void add(String pattern, Object... values) {
    svg.append(Report.format(pattern, values)).append('\n');
  }
}
