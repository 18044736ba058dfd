// Backtracking over a list of queens. It reads boards until the end of the input, or a size of 0.
import java.util.Scanner;

public class Main {
    static String[] grid;
    static int[] queens;
    static long count;

    static boolean isSafe(int row, int column) {
        for (int above = 0; above < row; above++) {
            if (queens[above] == column || Math.abs(queens[above] - column) == row - above) return false;
        }
        return true;
    }

    static void place(int row) {
        if (row == grid.length) {
            count++;
            return;
        }
        for (int column = 0; column < grid.length; column++) {
            if (grid[row].charAt(column) == '*' && isSafe(row, column)) {
                queens[row] = column;
                place(row + 1);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);
        while (in.hasNextInt()) {
            int n = in.nextInt();
            if (n == 0) break;
            grid = new String[n];
            queens = new int[n];
            for (int row = 0; row < n; row++) grid[row] = in.next();
            count = 0;
            place(0);
            System.out.println(count);
        }
    }
}
