/* The least that a libadwaita program can show: the yardstick for start-up time and memory.
 * With --square it is the yardstick for a click too: a release recolours one square. */

#include <adwaita.h>

static gboolean has_square;

static void
draw_square (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer is_clicked)
{
  cairo_set_source_rgb (cr, is_clicked ? 1 : 0, 0, is_clicked ? 0 : 1);
  cairo_paint (cr);
}

static void
recolour (GtkDrawingArea *square)
{
  gtk_drawing_area_set_draw_func (square, draw_square, square, NULL);
}

static GtkWidget *
new_square (void)
{
  GtkWidget *square = gtk_drawing_area_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (square), draw_square, NULL, NULL);
  gtk_widget_set_size_request (square, 64, 64);
  gtk_widget_set_halign (square, GTK_ALIGN_CENTER);
  gtk_widget_set_valign (square, GTK_ALIGN_CENTER);
  gtk_widget_set_vexpand (square, TRUE);
  g_signal_connect_swapped (click, "released", G_CALLBACK (recolour), square);
  gtk_widget_add_controller (square, GTK_EVENT_CONTROLLER (click));
  return square;
}

static void
activate (GtkApplication *application)
{
  GtkWidget *window = adw_application_window_new (application);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  gtk_box_append (GTK_BOX (box), adw_header_bar_new ());
  if (has_square)
    gtk_box_append (GTK_BOX (box), new_square ());
  adw_application_window_set_content (ADW_APPLICATION_WINDOW (window), box);
  gtk_window_set_title (GTK_WINDOW (window), "Empty");
  gtk_window_set_default_size (GTK_WINDOW (window), 800, 600);
  gtk_window_present (GTK_WINDOW (window));
}

int
main (int argc, char **argv)
{
  AdwApplication *application = adw_application_new ("org.parlour.Empty", G_APPLICATION_DEFAULT_FLAGS);

  has_square = g_strcmp0 (argv[1], "--square") == 0;
  g_signal_connect (application, "activate", G_CALLBACK (activate), NULL);
  return g_application_run (G_APPLICATION (application), 1, argv);
}
