import java.util.Scanner;
public class Main {
    static int n, count;
    static int[] q;
    public static void main(String[] args) {
        n = new Scanner(System.in).nextInt();
        q = new int[n];
        go(0);
        System.out.println(count);
    }
    static boolean ok(int r) {
        for (int i = 0; i < r; i++) {
            if (q[i] == q[r]) return false;
        }
        return r == 0 || Math.abs(q[r] - q[r - 1]) != 1;
    }
    static void go(int r) {
        if (r == n) { count++; return; }
        for (int c = 0; c < n; c++) { q[r] = c; if (ok(r)) go(r + 1); }
    }
}
