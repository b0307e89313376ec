import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Scanner;

public class Ricochet {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int rows = in.nextInt();
        int columns = in.nextInt();
        StringBuilder cells = new StringBuilder();
        while (in.hasNext()) {
            cells.append(in.next());
        }
        int[] moves = new int[rows * columns];
        Arrays.fill(moves, -1);
        ArrayDeque<Integer> stops = new ArrayDeque<>();
        stops.add(cells.indexOf("R"));
        moves[stops.peek()] = 0;
        while (!stops.isEmpty()) {
            int from = stops.poll();
            for (int[] way : new int[][] {{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
                int at = from;
                for (int y = from / columns + way[0], x = from % columns + way[1];
                        y >= 0 && y < rows && x >= 0 && x < columns && cells.charAt(y * columns + x) != 'D';
                        y += way[0], x += way[1]) {
                    at = y * columns + x;
                }
                if (moves[at] < 0) {
                    moves[at] = moves[from] + 1;
                    stops.add(at);
                }
            }
        }
        System.out.println(moves[cells.indexOf("G")]);
    }
}
