// A right solution of Luogu P1562 that is quick enough for its limit.
import java.util.Scanner;

public class Main {
    static int[] free;

    static long count(int row, int columns, int leftward, int rightward) {
        if (row == free.length) return 1;
        long found = 0;
        for (int open = free[row] & ~(columns | leftward | rightward); open != 0; open &= open - 1) {
            int queen = open & -open;
            found += count(row + 1, columns | queen, (leftward | queen) >> 1, (rightward | queen) << 1);
        }
        return found;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        free = new int[in.nextInt()];
        for (int row = 0; row < free.length; row++) {
            String squares = in.next();
            for (int column = 0; column < free.length; column++) {
                if (squares.charAt(column) == '*') free[row] |= 1 << column;
            }
        }
        System.out.println(count(0, 0, 0, 0));
    }
}
