package sds.agent.inside;

import java.awt.BorderLayout;
import java.awt.EventQueue;
import java.awt.Font;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import javax.swing.BorderFactory;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.Timer;
import javax.swing.event.DocumentEvent;
import javax.swing.event.DocumentListener;

/** The bot dialog's field for objectives in words, which says back what SDS makes of them. */
final class ObjectivesRow extends JPanel {
  private static final long serialVersionUID = 1;
  private static final String EXAMPLE =
      "Optional. For example: get 2 of Convoy off the north edge by round 12";
  private static final int PAUSE_MILLIS = 300;
  private static final int GAP = 8;

  /** What a player has written, and whether it is for the bot's side or for its enemy. */
  static final class Words {
    static final Words NONE = new Words("", true);

    final String text;
    final boolean ours;

    Words(String text, boolean ours) {
      this.text = text;
      this.ours = ours;
    }
  }

  private final JComboBox<String> whose =
      new JComboBox<>(new String[] {"Its side must", "Its enemy must"});
  private final JTextField field = new JTextField();
  private final JTextArea reading = new JTextArea(2, 0);
  private final Function<String, CompletableFuture<String>> reader;

  /** {@code reader} answers some words with a sentence that says how they are understood. */
  ObjectivesRow(Words words, Function<String, CompletableFuture<String>> reader, Font font) {
    super(new BorderLayout(GAP, GAP / 2));
    this.reader = reader;
    JLabel label = new JLabel("Objectives:");
    label.setLabelFor(field);
    JPanel heading = new JPanel(new BorderLayout(GAP, 0));
    heading.add(label, BorderLayout.WEST);
    heading.add(whose, BorderLayout.CENTER);
    reading.setEditable(false);
    reading.setFocusable(false);
    reading.setLineWrap(true);
    reading.setWrapStyleWord(true);
    reading.setBackground(getBackground());
    JScrollPane frame = new JScrollPane(reading);
    frame.setBorder(null);
    add(heading, BorderLayout.WEST);
    add(field, BorderLayout.CENTER);
    add(frame, BorderLayout.SOUTH);
    setBorder(BorderFactory.createEmptyBorder(0, GAP, 0, GAP));
    Dialogs.parts(this).forEach(part -> part.setFont(font));
    whose.setSelectedIndex(words.ours ? 0 : 1);
    field.setText(words.text);
    read();
    readWhenTypingPauses();
  }

  Words words() {
    return new Words(field.getText().strip(), whose.getSelectedIndex() == 0);
  }

  private void read() {
    String text = words().text;
    if (text.isEmpty()) {
      show(text, EXAMPLE);
    } else {
      reader.apply(text).thenAccept(answer -> EventQueue.invokeLater(() -> show(text, answer)));
    }
  }

  private void show(String text, String answer) {
    if (text.equals(words().text)) {
      reading.setText(answer);
      reading.setCaretPosition(0);
    }
  }

  private void readWhenTypingPauses() {
    Timer pause = new Timer(PAUSE_MILLIS, event -> read());
    pause.setRepeats(false);
    field
        .getDocument()
        .addDocumentListener(
            new DocumentListener() {
              @Override
              public void insertUpdate(DocumentEvent event) {
                pause.restart();
              }

              @Override
              public void removeUpdate(DocumentEvent event) {
                pause.restart();
              }

              @Override
              public void changedUpdate(DocumentEvent event) {}
            });
  }
}
