package refute;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import java.util.regex.Pattern;

/** Blanks the JUnit tests in a solution's file, so that it compiles without their libraries. */
final class TestRemover extends TreeScanner<Void, Void> {
  private static final Pattern LIBRARY =
      Pattern.compile("(org\\.(junit|assertj|hamcrest)|junit)\\..*");
  private static final Pattern METHOD_ANNOTATION =
      Pattern.compile("(.*\\.)?((Parameterized|Repeated)?Test|(Before|After)(All|Each|Class)?)");
  private static final Pattern OTHER_ANNOTATION = Pattern.compile("DisplayName|Nested|Disabled");

  private final SourceText source;
  private final CompilationUnitTree unit;
  private final SourcePositions positions;

  TestRemover(SourceText source, CompilationUnitTree unit, SourcePositions positions) {
    this.source = source;
    this.unit = unit;
    this.positions = positions;
  }

  @Override
  public Void visitImport(ImportTree tree, Void unused) {
    if (LIBRARY.matcher(tree.getQualifiedIdentifier().toString()).matches()) {
      blank(tree);
    }
    return null;
  }

  @Override
  public Void visitMethod(MethodTree method, Void unused) {
    for (AnnotationTree annotation : method.getModifiers().getAnnotations()) {
      if (METHOD_ANNOTATION.matcher(annotation.getAnnotationType().toString()).matches()) {
        blank(method);
      }
    }
    return null;
  }

  @Override
  public Void visitAnnotation(AnnotationTree annotation, Void unused) {
    if (OTHER_ANNOTATION.matcher(annotation.getAnnotationType().toString()).matches()) {
      blank(annotation);
    }
    return null;
  }

  private void blank(Tree tree) {
    source.blank(positions.getStartPosition(unit, tree), positions.getEndPosition(unit, tree));
  }
}
