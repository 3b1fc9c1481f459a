package no.hendelse.console.pages;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Boxes in columns with curves between them, as the geometry of an SVG. */
public final class Diagram {
    private static final int MARGIN = 4;
    private static final int LINE = 19;
    private static final int GAP = 12;

    /** What a monospaced character takes at the diagram's size. */
    private static final double CHARACTER = 7.6;

    private final int boxWidth;
    private final int columnGap;
    private final List<Box> boxes = new ArrayList<>();
    private final List<Edge> edges = new ArrayList<>();

    public record Box(int x, int y, int width, int height, String title, String href, String kind, List<Line> lines) {
        int nextY() {
            return y + height + GAP - MARGIN;
        }
    }

    /** A line of text below a box's title, {@code y} from its top. */
    public record Line(int y, String text, String kind) {}

    public record Edge(String path, String label) {}

    Diagram(int boxWidth, int columnGap) {
        this.boxWidth = boxWidth;
        this.columnGap = columnGap;
    }

    /** The lines are texts with their kinds. */
    Box add(int column, int y, String title, String href, String kind, List<Map.Entry<String, String>> lines) {
        Box box = new Box(
                MARGIN + column * (boxWidth + columnGap),
                MARGIN + y,
                boxWidth,
                LINE * (lines.size() + 1) + 14,
                fit(title),
                href,
                kind,
                IntStream.range(0, lines.size())
                        .mapToObj(i -> new Line(
                                21 + LINE * (i + 1),
                                fit(lines.get(i).getKey()),
                                lines.get(i).getValue()))
                        .toList());
        boxes.add(box);
        return box;
    }

    void connect(Box from, Box to, String label) {
        int left = from.x() + from.width();
        int middle = (left + to.x()) / 2;
        edges.add(new Edge(
                String.format(
                        Locale.ROOT,
                        "M%d %d C%d %2$d %3$d %d %d %4$d",
                        left,
                        from.y() + 16,
                        middle,
                        to.y() + 16,
                        to.x() - 2),
                label));
    }

    private String fit(String text) {
        int room = (int) ((boxWidth - 20) / CHARACTER);
        return text.length() <= room ? text : text.substring(0, room - 1) + "…";
    }

    public List<Box> getBoxes() {
        return boxes;
    }

    public List<Edge> getEdges() {
        return edges;
    }

    public int getWidth() {
        return boxes.stream().mapToInt(box -> box.x() + box.width()).max().orElse(0) + MARGIN;
    }

    public int getHeight() {
        return boxes.stream().mapToInt(box -> box.y() + box.height()).max().orElse(0) + MARGIN;
    }
}
