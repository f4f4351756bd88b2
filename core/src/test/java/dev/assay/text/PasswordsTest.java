package dev.assay.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PasswordsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          database "d&password=hun" does not exist     | database "d&password=***
          for user "bob;PWD=a b"                       | for user "bob;PWD=***
          database "d&pasword:hunter2"                 | database "d&pasword:***
          Unable to parse URL jdbc:x://bob:p@ss@host/d | Unable to parse URL jdbc:x://bob:***@host/d
          bob:hunter2@host                             | bob:***@host
          database "d&pw=hunter2"                      | database "d&pw=***
          """)
  void whatFollowsAPasswordsKeyIsMasked(String message, String masked) {
    assertThat(Passwords.masked(message)).isEqualTo(masked);
    assertThat(Passwords.mayBeIn(new Exception("", new Exception(message)))).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "FATAL: password authentication failed for user \"bob@corp\"",
        "Connection to localhost:5432 refused. Check that the hostname and port are correct",
        "Wrong user name or password [28000-252]",
        "No suitable driver found for jdbc:x://host:5432/d"
      })
  void otherMessagesStayWhole(String message) {
    assertThat(Passwords.masked(message)).isEqualTo(message);
  }
}
